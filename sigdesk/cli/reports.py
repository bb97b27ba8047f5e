"""The commands for reports, and for closing and reopening a case."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from sigdesk.cli.console import (
    CaseArgument,
    JsonOption,
    OverwriteOption,
    PasswordOption,
    RegistryOption,
    complain,
    find_case,
    open_desk,
    passphrase,
    print_json,
    print_table,
    progress_bar,
    read_case,
    say,
)
from sigdesk.errors import SigDeskError


def report(
    case: CaseArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.pdf", readable=False)],
    paper: Literal["a4", "letter"] = "a4",
    short: Annotated[bool, typer.Option("--short", help="Without the annexes.")] = False,
    sign: Annotated[
        Path | None, typer.Option(metavar="FILE.p12", readable=False, help="Sign with this certificate.")
    ] = None,
    overwrite: OverwriteOption = False,
    password: PasswordOption = None,
    registry: RegistryOption = None,
) -> None:
    """Write a case's PDF report."""
    from sigdesk.casework.export import export_report, load_signer, prepare_report
    from sigdesk.casework.files import FileKind, check_target
    from sigdesk.casework.records import NeedsPassphrase

    check_target(output, overwrite, [FileKind.REPORT])
    signer = None
    if sign:
        try:
            signer = load_signer(sign, "")
        except NeedsPassphrase:
            signer = load_signer(sign, passphrase(f"Passphrase of {sign.name}"))
    with open_desk(registry, password, seeking=f"case {case}") as desk, progress_bar() as progress:
        prepared = prepare_report(
            desk, find_case(desk, case).id, paper, short=short, signer=signer, progress=progress
        )
        export_report(desk, prepared, output, overwrite)
    for warning in prepared.warnings:
        complain(warning)
    say(f"Wrote report {prepared.identifier} to {output}" + (", marked as a draft" if prepared.draft else ""))


def authorise(
    case: CaseArgument,
    name: Annotated[str, typer.Argument(metavar="NAME", help="Who authorises it.")],
    on: Annotated[str, typer.Option(metavar="DATE", help="Otherwise today.")] = "",
    registry: RegistryOption = None,
) -> None:
    """Authorise a case's report, which is a draft until then."""
    from sigdesk.casework.closing import authorise

    with open_desk(registry) as desk:
        event = authorise(desk, find_case(desk, case).id, name, on)
    for warning in event.overridden:
        complain(warning)
    say(f"Authorised by {event.name} on {event.text}. It lapses if the case changes.")


def reports(
    case: CaseArgument,
    identifier: Annotated[
        str | None, typer.Argument(metavar="[REPORT]", help="The one to write; otherwise the last issued.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.pdf", readable=False, help="Write a copy.")
    ] = None,
    overwrite: OverwriteOption = False,
    as_json: JsonOption = False,
    registry: RegistryOption = None,
) -> None:
    """List a case's reports, or copy an issued one."""
    from sigdesk.casework.closing import copy_issued

    with open_desk(registry) as desk:
        file = read_case(desk, case)
        found = [one for one in file.reports if identifier in (None, one.identifier)]
        if output:
            if not (issued := [one for one in found if not one.draft]):
                raise SigDeskError(f"Case {case} has no such issued report; drafts are not kept.")
            copy_issued(desk, file.case.id, issued[-1], output, overwrite)
            say(f"Wrote report {issued[-1].identifier} to {output}")
            return
    rows = [
        {name: getattr(one, name) for name in ("identifier", "when", "who", "draft", "sha256")}
        for one in found
    ]
    if as_json:
        print_json(rows)
    else:
        print_table(("Report", "When", "Who", "Draft", "SHA-256"), [row.values() for row in rows])


def close(
    case: CaseArgument,
    yes: Annotated[bool, typer.Option("--yes", help="Override the warnings, which is recorded.")] = False,
    password: PasswordOption = None,
    registry: RegistryOption = None,
) -> None:
    """Lock a case against any change."""
    from sigdesk.casework import closing

    with open_desk(registry, password) as desk, progress_bar() as progress:
        try:
            event = closing.close(desk, find_case(desk, case).id, yes, progress=progress)
        except closing.Unsettled as refusal:
            for concern in refusal.concerns:
                complain(concern.text)
            raise SigDeskError(
                f"Case {case} was not closed. Settle these, or add --yes to override them."
            ) from None
        is_draft = read_case(desk, case).authorisation is None
    for warning in event.overridden:
        complain(f"Overridden, and recorded: {warning}")
    say(f"Closed case {case}.{' Its reports are drafts until `sigdesk authorise`.' * is_draft}")


def reopen(
    case: CaseArgument,
    reason: Annotated[str, typer.Option(help="Why; the next report prints it.")],
    registry: RegistryOption = None,
) -> None:
    """Unlock a closed case."""
    from sigdesk.casework.closing import reopen

    with open_desk(registry) as desk:
        reopen(desk, find_case(desk, case).id, reason)
    say(f"Reopened case {case}. Its next report will say what it replaces.")
