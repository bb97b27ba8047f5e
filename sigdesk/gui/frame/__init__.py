"""The main window and what surrounds the pages: menus, sidebar and status bar."""
