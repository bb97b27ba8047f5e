"""The signature is checked with the `cryptography` library alone, apart from the code that made it."""

import io
from hashlib import sha256

import pypdf
import pytest
from asn1crypto.cms import ContentInfo
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec

from sigdesk.errors import SigDeskError
from sigdesk.report.case import case_report
from sigdesk.report.signing import load_signer, sign
from tests.certificates import KEY, certificate_file


@pytest.mark.parametrize("passphrase", ["pässword", ""])
def test_the_signature_covers_the_whole_report_which_stays_archival(records, tmp_path, passphrase):
    unsigned = case_report(records.case([records.item(1)]), short=True).data
    signed = sign(unsigned, load_signer(certificate_file(tmp_path, passphrase), passphrase))
    reader = pypdf.PdfReader(io.BytesIO(signed), strict=True)
    start, length, resume, rest = reader.get_fields()["Laboratory"]["/V"]["/ByteRange"]
    assert (start, resume + rest, signed[: len(unsigned)]) == (0, len(signed), unsigned)
    [signer] = ContentInfo.load(bytes.fromhex(signed[length + 1 : resume - 1].decode()))["content"][
        "signer_infos"
    ]
    attributes = {each["type"].native: each["values"][0].native for each in signer["signed_attrs"]}
    assert attributes["message_digest"] == sha256(signed[:length] + signed[resume:]).digest()
    KEY.public_key().verify(
        signer["signature"].native, signer["signed_attrs"].untag().dump(), ec.ECDSA(hashes.SHA256())
    )
    assert (reader.xmp_metadata.pdfaid_part, reader.xmp_metadata.pdfaid_conformance) == ("2", "B")


@pytest.mark.parametrize(
    ("made", "cause"),
    [
        ({"passphrase": "another"}, "passphrase is wrong"),
        ({"days": -1}, "valid only from"),
        ({"key": None}, "private key"),
    ],
)
def test_an_unusable_certificate_is_refused_with_the_cause(tmp_path, made, cause):
    with pytest.raises(SigDeskError, match=cause):
        load_signer(certificate_file(tmp_path, **made), "pässword")


def test_a_missing_or_foreign_file_is_refused(tmp_path, genuine_file):
    with pytest.raises(SigDeskError, match="cannot be read"):
        load_signer(tmp_path / "none.p12", "")
    with pytest.raises(SigDeskError, match="not a PKCS"):
        load_signer(genuine_file, "")
