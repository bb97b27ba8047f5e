; The Windows installer, for Inno Setup 6. build.py compiles it and defines Version.
; Uninstalling leaves the registry of cases, which lives in the user's data folder.

[Setup]
AppId=SigDesk
AppName=SigDesk
AppVersion={#Version}
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
DefaultDirName={autopf}\SigDesk
DisableProgramGroupPage=yes
LicenseFile=..\LICENSE
OutputBaseFilename=SigDesk-{#Version}-setup
OutputDir=..\dist
; Examiners often have no administrator's rights.
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=dialog
SetupIconFile=..\resources\icon.ico
SolidCompression=yes
UninstallDisplayIcon={app}\sigdesk-window.exe
WizardStyle=modern

[InstallDelete]
; An earlier version's libraries must not mix with this one's.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\dist\SigDesk\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\SigDesk"; Filename: "{app}\sigdesk-window.exe"
Name: "{autoprograms}\SigDesk sample case"; Filename: "{app}\sigdesk-window.exe"; Parameters: "demo"

[Run]
Filename: "{app}\sigdesk-window.exe"; Description: "Open SigDesk"; Flags: postinstall nowait skipifsilent
