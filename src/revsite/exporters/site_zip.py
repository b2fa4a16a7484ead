"""The built site as one zip file."""

import tempfile
import zipfile
from pathlib import Path

from revsite.builder.atomic_write import replacing
from revsite.builder.build import Report, build
from revsite.builder.records import Track, quietly


def write_site(course: Path, out: Path, track: Track = quietly) -> Report:
    """Entries carry no time, so the same course gives the same archive."""
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder, "site")
        report = build(course, site, cache=False, track=track)
        names = sorted(
            path.relative_to(site).as_posix() for path in site.rglob("[!.]*") if path.is_file()
        )
        with replacing(out) as file, zipfile.ZipFile(file, "w") as archive:
            for name in track(names, len(names), "Packing"):
                entry = zipfile.ZipInfo(name)
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, (site / name).read_bytes(), zipfile.ZIP_DEFLATED)
    return report
