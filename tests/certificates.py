"""A laboratory's certificate, for tests of signing."""

from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import pkcs12

KEY = ec.derive_private_key(2026, ec.SECP256R1())


def certificate_file(folder, passphrase="pässword", days=1, key=KEY):
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Sample laboratory")])
    now = datetime.now(UTC)
    certificate = x509.CertificateBuilder(
        name, name, KEY.public_key(), 1, now - timedelta(9), now + timedelta(days)
    ).sign(KEY, hashes.SHA256())
    lock = (
        serialization.BestAvailableEncryption(passphrase.encode())
        if passphrase
        else serialization.NoEncryption()
    )
    path = folder / "laboratory.p12"
    path.write_bytes(pkcs12.serialize_key_and_certificates(b"lab", key, certificate, None, lock))
    return path
