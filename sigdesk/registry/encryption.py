"""Backups and bundles under a passphrase, in the `age` format, so that any `age` tool opens them too."""

import multiprocessing
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from pathlib import Path

from sigdesk.errors import SigDeskError
from sigdesk.progress import Progress, silent
from sigdesk.registry.privacy import create_private, make_private

_OPENINGS = (b"age-encryption.org/v1\n", b"-----BEGIN AGE ENCRYPTED FILE-----")


class NeedsPassphrase(SigDeskError):
    """An encrypted file, opened without its passphrase."""


class WrongPassphrase(NeedsPassphrase):
    """An encrypted file, opened with a passphrase that is not its own."""


def is_encrypted(path: Path) -> bool:
    """False for a file that cannot be read, which whatever opens it next will explain."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(64).startswith(_OPENINGS)
    except OSError:
        return False


def encrypt(source: Path, target: Path, passphrase: str, progress: Progress = silent) -> None:
    """Fills `target`, which may be `source` itself. A new file is private to its owner."""
    if not passphrase:
        raise SigDeskError("The passphrase is empty, so it would protect nothing.")
    _convert_in_subprocess(True, source, target, passphrase, progress)


def decrypt(source: Path, target: Path, passphrase: str, progress: Progress = silent) -> None:
    """Fills `target`, but only once the whole of `source` has proved sound and the passphrase right."""
    _convert_in_subprocess(False, source, target, passphrase, progress)


@contextmanager
def decrypted(path: Path, passphrase: str | None, progress: Progress = silent) -> Iterator[Path]:
    """`path` if it is not encrypted, or else a private plain copy of the same name, removed afterwards."""
    if not is_encrypted(path):
        yield path
        return
    if not passphrase:
        raise NeedsPassphrase(f"{path}: the file is encrypted and needs its passphrase.")
    with tempfile.TemporaryDirectory(prefix="sigdesk-") as folder:
        plain = Path(folder, path.name)
        try:
            make_private(plain.parent)
            decrypt(path, plain, passphrase, progress)
        except OSError as error:
            raise SigDeskError(f"{path}: the file cannot be decrypted ({error.strerror}).") from error
        yield plain


def _convert_in_subprocess(
    encrypting: bool, source: Path, target: Path, passphrase: str, progress: Progress
) -> None:
    """pyrage holds Python's lock for seconds, and can only be stopped by ending its process."""
    context = multiprocessing.get_context("spawn")
    answers, sender = context.Pipe(duplex=False)
    worker = context.Process(target=_work, args=(sender, encrypting, source, target, passphrase), daemon=True)
    with answers:
        with sender:
            worker.start()
        try:
            while not answers.poll(0.1):
                progress(0, 0, "Encrypting" if encrypting else "Decrypting")
            error = answers.recv()
        except (EOFError, BrokenPipeError):  # the system ended it
            error = _out_of_memory(source)
        finally:
            worker.kill()
            worker.join()
    if error:
        raise error


def _work(sender: Connection, encrypting: bool, source: Path, target: Path, passphrase: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    try:
        content = _converted(encrypting, source, passphrase)
        if not target.exists():
            create_private(target)
        with target.open("r+b") as file:
            file.write(content)
            file.truncate()
    except MemoryError:
        sender.send(_out_of_memory(source))
    except (SigDeskError, OSError) as error:
        sender.send(error)
    else:
        sender.send(None)


def _converted(encrypting: bool, source: Path, passphrase: str) -> bytes:
    import pyrage

    convert = pyrage.passphrase.encrypt if encrypting else pyrage.passphrase.decrypt
    try:
        return bytes(convert(source.read_bytes(), passphrase))
    except UnicodeEncodeError:
        raise SigDeskError("The passphrase holds characters that are not text.") from None
    except pyrage.DecryptError as error:
        if str(error) == "Decryption failed":  # the library has one class for every cause
            raise WrongPassphrase(f"{source}: that passphrase does not open it.") from None
        if str(error).startswith("Excessive work"):  # it gives up on a key that would take over 16 s here
            raise SigDeskError(
                f"{source}: this computer is too busy or too slow to work out the file's key; "
                "close other programs and try again."
            ) from None
        cause = str(error).splitlines()[0].rstrip(".")
        raise SigDeskError(f"{source}: the encrypted file is damaged or cut short ({cause}).") from None


def _out_of_memory(source: Path) -> SigDeskError:
    return SigDeskError(
        f"{source}: encryption needs more free memory: 1 GB, and three times the file's size."
    )
