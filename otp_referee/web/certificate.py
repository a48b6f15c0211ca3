"""The server's own certificate. It is kept, so that a browser warns of it only once."""

from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from otp_referee.base.decoding import read_bytes
from otp_referee.base.errors import RefereeError
from otp_referee.base.files import drafting, locked
from otp_referee.base.languages import tell
from otp_referee.table.saved.folder import data_folder

_LIFE = timedelta(days=800)  # Apple's devices refuse more than 825
_DAY = timedelta(days=1)


def certificate(addresses: tuple[str, ...]) -> Path:
    """A file with the certificate and its key. It is made anew only when it runs out."""
    path = data_folder() / "certificate.pem"
    with locked(path):
        if not path.exists() or _expiry(path) < datetime.now(UTC) + _DAY:
            with drafting(path, overwrite=True) as draft:
                draft.chmod(0o600)
                draft.write_bytes(_made_for(addresses))
    return path


def _expiry(path: Path) -> datetime:
    content = read_bytes(path, 1_000_000)
    try:
        serialization.load_pem_private_key(content, None)
        return x509.load_pem_x509_certificate(content).not_valid_after_utc
    except (ValueError, TypeError):
        raise RefereeError(tell("web.server.bad_certificate", name=path)) from None


def _made_for(addresses: tuple[str, ...]) -> bytes:
    key, since = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - _DAY
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "otp-referee")])
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(since)
        .not_valid_after(since + _LIFE)
        .add_extension(x509.SubjectAlternativeName(map(_named, addresses)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        # It can vouch for no other site, even on a device that is told to trust it.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return signed.public_bytes(pem) + key.private_bytes(pem, form, serialization.NoEncryption())


def _named(address: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(address))
    except ValueError:
        return x509.DNSName(address)
