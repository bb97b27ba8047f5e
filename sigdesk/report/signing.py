"""A digital signature on a PDF, by the laboratory's certificate.

It asks for no time stamp and no revocation list, since both would need the network.
"""

import io
import warnings
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sigdesk.errors import SigDeskError
from sigdesk.registry.encryption import WrongPassphrase

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "DSA is deprecated")  # pyHanko imports it, whatever the key
    from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
    from pyhanko.sign.fields import SigSeedSubFilter
    from pyhanko.sign.signers.functions import sign_pdf
    from pyhanko.sign.signers.pdf_cms import SimpleSigner as Signer
    from pyhanko.sign.signers.pdf_signer import PdfSignatureMetadata

__all__ = ["Signer", "load_signer", "sign"]

_LARGEST_FILE = 1 << 20  # a key with its chain of certificates takes a few kilobytes


def load_signer(path: Path, passphrase: str) -> Signer:
    """From a PKCS #12 file (.p12 or .pfx) whose certificate is valid today."""
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_FILE)
    except OSError as error:
        raise SigDeskError(f"{path}: the certificate cannot be read ({error.strerror}).") from error
    try:
        signer: Signer = Signer.load_pkcs12_data(content, [], passphrase.encode() or None)
    except ValueError as error:
        raise WrongPassphrase(
            f"{path}: the passphrase is wrong, or this is not a PKCS #12 (.p12) certificate."
        ) from error
    except AttributeError as error:  # pyHanko takes for granted that the file holds both
        raise SigDeskError(f"{path}: the file must hold both a certificate and its private key.") from error
    certificate: Any = signer.signing_cert
    first, last = certificate.not_valid_before, certificate.not_valid_after
    if not first <= datetime.now(UTC) <= last:
        raise SigDeskError(f"{path}: the certificate is valid only from {first:%Y-%m-%d} to {last:%Y-%m-%d}.")
    return signer


def sign(pdf: bytes, signer: Signer) -> bytes:
    """The PDF with a PAdES signature appended. It has no picture on the page, so PDF/A stays PDF/A."""
    field = PdfSignatureMetadata(field_name="Laboratory", subfilter=SigSeedSubFilter.PADES)
    signed: io.BytesIO = sign_pdf(IncrementalPdfFileWriter(io.BytesIO(pdf)), field, signer)
    return signed.getvalue()
