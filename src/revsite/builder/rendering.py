"""The second half of a build: carry over what has not changed, and render the rest."""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from revsite.builder import workers
from revsite.builder.cache import Cache, key, maths_key
from revsite.builder.loading import LoadedCourse
from revsite.builder.records import RenderJob, Track, WrittenFiles
from revsite.builder.staging import Staging
from revsite.course.diagnostics import Diagnostic
from revsite.course.files import LOCALES, THEME, address, read_source
from revsite.render import bundles, theme_assets
from revsite.render.navigation import Navigation, navigation
from revsite.render.site_context import Frame, Topic
from revsite.render.study import offline_files
from revsite.render.study.catalog import catalog_files, site_script

_OPERATIONS = bundles.LIBRARIES["operations"]


class Site:
    """Renders a site into `staging`. `check` passes None, and then nothing is written.

    `written` has each group of files under a key made of all that they depend on. The next
    build finds it in the cache, and links the groups whose keys it meets again.
    """

    def __init__(self, loaded: LoadedCourse, cache: Cache, staging: Staging | None) -> None:
        self.written: dict[str, WrittenFiles] = {}
        # Linked only once something is to be written, since the last site may need no change.
        self.unchanged: set[str] = set()
        self._loaded = loaded
        self._cache = cache
        self._staging = staging
        self._last = cache.get(key("written"), dict[str, WrittenFiles]) or {}
        self._cache_keys = {key("written"), *loaded.keys.values()}
        self._places = navigation(loaded.outline.pages)
        self._frame = self._add_theme()

    def add_pages(self, track: Track, with_variants: bool = True) -> list[Diagnostic]:
        """Unless `with_variants`, a page that has to be rendered shows only its written numbers."""
        outline = self._loaded.outline
        shared = key(self._frame)
        statements = msgspec.msgpack.encode(outline.statements)
        names: list[str] = []
        stale: list[RenderJob] = []
        weights: list[int] = []
        for file, summary in outline.pages.items():
            place, links = self._places[file], outline.links[file]
            twins = outline.twins and {each.id for each in summary.questions} & outline.twins
            cited = [outline.statements.get(word) for word in summary.mentions]
            source = None if file in outline.withheld else self._loaded.keys.get(file)
            name = key(shared, file, summary.title, source, place, links, sorted(twins), cited)
            if summary.statements and not with_variants and name not in self._last:
                name = key(name, "no variants")
            names.append(name)
            self._cache_keys.add(maths_key(file, self._loaded.settings.macros))
            if not self._carry_over(name):
                page = self._loaded.pages[file]
                each = workers.PROBLEM_WEIGHT // (1 if with_variants else 10)
                weights.append(len(page) // 2 + each * len(summary.statements))
                job = RenderJob(
                    page=page,
                    frame=self._frame,
                    place=place,
                    links=links,
                    twins=twins,
                    statements=statements,
                    key=name,
                    cache_folder=self._cache.folder,
                    staging=self._staging,
                    with_variants=with_variants,
                )
                stale.append(job)
        is_shared = workers.worth_sharing(weights)
        if not is_shared:
            # These need no maths, which KaTeX's thread may still be typesetting.
            self._add_study_pages()
        if stale:
            from revsite.builder import render_job
            from revsite.render.maths import katex

            self._link_unchanged()
            # Caching typeset formulas pays while one page is being edited, but slows a big build.
            if is_shared:
                katex.stop()  # Its thread would keep the workers from being forked.
                stale = [replace(job, cache_folder=None) for job in stale]
                if outline.statements:
                    render_job.prepare_for_problems()
            meanwhile = self._add_study_pages if is_shared else None
            with closing(workers.results(render_job.render, stale, weights, meanwhile)) as results:
                for job, written in track(results, len(stale), "Rendering"):
                    self.written[job.key] = written
        shares = [self.written[name].share for name in names]
        self._add(key("catalog", names), partial(catalog_files, shares))
        return [fault for name in names for fault in self.written[name].diagnostics]

    def _add_study_pages(self) -> None:
        topics = [
            Topic(
                place.url, page.title, place.section,
                page.review, page.sources, page.counts, len(page.questions),
            )
            for file, page in self._loaded.outline.pages.items()
            if page.questions
            for place in [self._places[file]]
        ]  # fmt: skip
        home = replace(next(iter(self._places.values())), listed=[], next=None)
        self._add(key("study", self._frame, home, topics), lambda: self._study(home, topics))

    def add_linked_files(self) -> None:
        for file in self._loaded.outline.linked_files:
            path = self._loaded.listing.files[file]
            with path.open("rb") as source:
                content = hashlib.file_digest(source, "sha256").digest()
            self._add(key("linked", file, content), {address(file): path}.copy)

    def add_not_found_page(self) -> None:
        """Unless the course has its own."""

        def page() -> dict[str, bytes]:
            from revsite.builder import render_job

            return render_job.not_found_page(self._frame)

        if not any(theme_assets.NOT_FOUND in each.files for each in self.written.values()):
            self._add(key(theme_assets.NOT_FOUND, self._frame), page)

    def add_file_list(self) -> None:
        """Comes last, since it lists all the rest for the service worker."""

        def listed() -> dict[str, bytes]:
            stamps = (pair for each in self.written.values() for pair in each.files.items())
            return offline_files.file_list({name: (it.version, it.size) for name, it in stamps})

        self._add(key(offline_files.FILE_LIST, sorted(self.written)), listed)

    def remember(self) -> None:
        if self.written != self._last:
            self._cache.put(key("written"), self.written)
        self._cache.keep_only(self._cache_keys)

    def _study(self, home: Navigation, topics: list[Topic]) -> dict[str, bytes]:
        from revsite.builder import render_job

        return render_job.study_pages(self._frame, home, topics)

    def _add_theme(self) -> Frame:
        """The frame is cached, so that a build with no change does not join the scripts again."""
        own = self._loaded.listing.files.get(THEME)
        styles = read_source(own) if own else None
        whole = self._loaded.outline
        # A typed answer may be a formula, which is marked by the same operations as a problem.
        evaluates = bool(whole.statements) or any(
            "numeric" in page.counts for page in whole.pages.values()
        )
        language = self._loaded.keys[LOCALES]
        name = key("theme", language, self._loaded.settings, evaluates, styles)
        self._cache_keys |= {name, key(_OPERATIONS)}
        if (frame := self._cache.get(name, Frame)) and self._carry_over(name):
            return frame
        assets = list(theme_assets.assets().values())
        generated = {}
        if evaluates:
            assets.append(theme_assets.hashed(_OPERATIONS, self._operations()))
            generated[_OPERATIONS] = assets[-1].path
        script = site_script(self._loaded.settings, generated)
        assets.append(script)
        stylesheet = ""
        if styles is not None:
            assets.append(theme_assets.hashed("theme.css", styles))
            stylesheet = assets[-1].path
        # Without .nojekyll, GitHub Pages would run a pushed site through Jekyll.
        files = {asset.path: asset.data for asset in assets} | {".nojekyll": b""}
        files |= offline_files.app_files(self._loaded.settings)
        self._add(name, files.copy)
        frame = Frame(self._loaded.settings, script.path, stylesheet, language)
        self._cache.put(name, frame)
        return frame

    def _operations(self) -> bytes:
        """Cached, since making it loads NumPy."""
        name = key(_OPERATIONS)
        if (script := self._cache.get(name, bytes)) is None:
            from revsite.marking.browser_scheme import operations_script

            script = operations_script().encode()
            self._cache.put(name, script)
        return script

    def _carry_over(self, name: str) -> bool:
        last = self._last.get(name)
        if last and self._staging and self._staging.is_intact(last.files):
            self.written[name] = last
            self.unchanged.update(last.files)
        return name in self.written

    def _link_unchanged(self) -> None:
        """Before any writing, so that a file which two pages share keeps its stamp."""
        if self._staging:
            self._staging.carry_over(self.unchanged)
            self.unchanged.clear()

    def _add(self, name: str, make: Callable[[], Mapping[str, bytes | Path]]) -> None:
        if self._staging and not self._carry_over(name):
            self._link_unchanged()
            self.written[name] = WrittenFiles(self._staging.write(make()))
