"""Where a course's workflow installs revsite from."""

import json
import re
from importlib import metadata
from pathlib import Path
from urllib.parse import quote, urlsplit

_SCP = re.compile(r"([\w.-]+@[\w.-]+):(?!//)/?(.+)")
_PACKAGES = (".whl", ".tar.gz", ".zip")


def installed_source() -> str:
    """The git URL and commit that pip recorded for this copy, or "" if it came from elsewhere."""
    try:
        record = json.loads(metadata.distribution("revsite").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return ""
    origin = record.get("vcs_info", {})
    if origin.get("vcs") != "git":
        return ""
    folder = f"#subdirectory={record['subdirectory']}" if "subdirectory" in record else ""
    return f"{record['url']}@{origin['commit_id']}{folder}"


def public_url(source: str) -> str:
    """`source` as pip takes it, with no password, token or sign that a shell would act on.

    Raises ValueError for what is not a URL, such as a bare name.
    """
    source = re.sub(r"^revsite\s*@\s*", "", source.strip())
    if "://" not in source and (short := _SCP.fullmatch(source)):
        source = f"ssh://{short[1]}/{short[2]}"
    elif "://" not in source and source and Path(source, ".git").exists():
        source = Path(source).resolve().as_uri()
    url = urlsplit(source)
    scheme = url.scheme.removeprefix("git+")
    user, _, host = url.netloc.rpartition("@")
    # A password with a slash in it would be taken for the host and the path.
    is_local = scheme == "file" and not host
    is_host = is_local or re.fullmatch(r"(?:[\w.-]+|\[[\da-f:]+\])(?::\d+)?", host)
    if scheme not in ("https", "http", "ssh", "git", "file") or not is_host or not url.path:
        raise ValueError("not a git URL")
    account = f"{user.partition(':')[0]}@" if user and scheme == "ssh" else ""
    prefix = "" if url.path.endswith(_PACKAGES) else "git+"
    folder = re.search(r"subdirectory=[^&]+", url.fragment)
    address = f"{prefix}{scheme}://{account}{host}{url.path}{f'#{folder[0]}' if folder else ''}"
    return quote(address, safe=":/@+#=%[]")


def install_warning(source: str) -> str:
    """Why GitHub may fail to install from `source`, or ""."""
    url = urlsplit(public_url(source))
    if url.scheme.endswith("file"):
        return "That URL is on this computer, where GitHub cannot reach it."
    if url.scheme.endswith("ssh"):
        return "GitHub has no SSH key for that URL, so change it to the https one."
    if re.search(r"://[^/]*@|\?", source):
        return "The credentials in the URL were left out, so the repository has to be public."
    return ""
