"""Opening a list builder's files: as a ruleset of their own, or as an army in a question."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from analyzer import saving
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.games.registry import GAMES
from analyzer.importing.blank import blank_rules
from analyzer.importing.reading import read_books
from analyzer.importing.rulesets import Imported, army_of, imported
from analyzer.importing.summary import notes_on_files, summary_of
from analyzer.importing.systems import Base, Names, names_for, titles_in
from analyzer.importing.units import Book
from analyzer.language import _, speaking
from analyzer.ruleset.exporting import SUFFIXES, first_difference, rendered
from analyzer.ruleset.files import SHEET_SUFFIXES, Files, user_path
from analyzer.ruleset.folders import check_not_a_part
from analyzer.ruleset.model.tree import Node, node_of, shipped
from analyzer.ruleset.relative_paths import path_from
from analyzer.ruleset.sources import FORMAT, Source, locate, open_source
from analyzer.version import VERSION


def import_ruleset(
    files: str | Path | Iterable[str | Path],
    out: str | Path,
    *,
    based_on: str | Path | None = None,
    lang: str = "en",
    force: bool = False,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Write a list builder's books, catalogues or list as a ruleset, and return its units.

    `attrs["run"]` has the rules that are `unplayed`, and for a list its `total`, its
    `stated_total` and its `army`.

    Args:
        files: From Army Forge, BattleScribe or New Recruit: one path, or several.
        out: A .yaml, .xlsx or .csv file to write. A name with no ending is a folder.
        based_on: A starter system, or your own rules. Unless given, the system that fits the game.
        lang: "en" or "ru", for notes, texts and the titles of columns.
        force: Replace a file that is in the way.
        encoding: As for `load`.

    >>> import analyzer, pathlib
    >>> text = "Guards [5] Q4+ D4+ | 100pts | Fast\\n5x Spear (A1)"
    >>> _ = pathlib.Path("list.txt").write_text(text)
    >>> analyzer.import_ruleset("list.txt", "guards.yaml").attrs["run"]["army"]
    'guards'
    """
    paths = [user_path(f) for f in ([files] if isinstance(files, str | Path) else files)]
    if not paths:
        raise InputError("name a file to import")
    file = _ruleset_file(user_path(out))
    saving.check_apart([file], paths)
    saving.check([file], force)
    with speaking(lang):
        books = read_books(list(dict.fromkeys(paths)), encoding)
        names = _names_for_all(books)
        source, outputs = _rules_for(books, names, based_on, file, encoding)
        saving.check_apart([file], source.files.read)
        check_not_a_part(file, source.path)
        base = _checked_base(source.tree.without("rosters"), names, books, source.name)
        result = imported(books, base)
        outputs[file] = _content(result, source, base, file, outputs, lang)
        summary = summary_of(result, base)
        opening = _opening(books, source, file, is_blank=len(outputs) > 1)
    saving.save(outputs, force)
    run = {"version": VERSION, "lang": lang, "file": str(file), "based_on": source.name}
    return summary.with_run(**run, notes=[opening, *summary.notes]).frame()


def _ruleset_file(out: Path) -> Path:
    if not out.suffix or out.is_dir():
        return out / "ruleset.yaml"
    if out.suffix.lower() not in SUFFIXES:
        raise InputError(f"{out}: the file's name must end in .xlsx, .csv or .yaml")
    return out


def _names_for_all(books: Sequence[Book]) -> Names:
    first, *others = books
    names = names_for(first)
    for book in others:
        if names_for(book).system != names.system or (not names.system and book.game != first.game):
            raise InputError(
                f"{book.path} is for {book.game}, and {first.path} for {first.game}; "
                "import each game by itself"
            )
    return names


def _rules_for(
    books: Sequence[Book],
    names: Names,
    based_on: str | Path | None,
    out: Path,
    encoding: str | None,
) -> tuple[Source, dict[Path, bytes]]:
    """The rules to build on, and the rules file to write if the game is unknown and has none."""
    if based_on is not None:
        return open_source(locate(based_on), Files(encoding), GAMES), {}
    if names.system:
        return open_source(shipped()[names.system], Files(), GAMES), {}
    home = out.parent if out.stem == "ruleset" else out  # a folder's files would all be one ruleset
    path = home.resolve().with_name(f"{home.resolve().stem}-rules.yaml")
    new = {} if path.exists() else {path: blank_rules(books).encode()}
    return open_source(path, Files(encoding, unsaved=new), GAMES), new


def _checked_base(tree: Node, names: Names, books: Sequence[Book], name: str) -> Base:
    if tree.get("game") != "custom":
        raise InputError(
            f"{books[0].path}: its units need a starter system or rules of your own, such as "
            f"{names.system or 'two-actions'}, and {name} is neither"
        )
    base = Base(tree, names)
    titles = titles_in(books)["model"]
    if 2 * sum(bool(base.stat_for("model", title)) for title in titles) < len(titles):
        raise InputError(
            f"{books[0].path}: its stat lines have {', '.join(titles)}, and {name} has "
            f"{', '.join(base.stats['model'])}; give those stats the `titles` that they go by"
            + (f", or use {names.system}" if names.system else "")
        )
    return base


def _content(
    result: Imported, source: Source, base: Base, out: Path, beside: dict[Path, bytes], lang: str
) -> bytes:
    books = [book for book, _entries in result.books]
    titles = ", ".join(f"{book.name} {book.version}".strip() for book in books)
    is_shipped = source.path in shipped().values()
    head = {
        "format": FORMAT,
        "game": "custom",
        "based_on": source.name if is_shipped else path_from(out.parent, source.path),
        "name": titles,
        "credit": _("The units and their prices were imported, and belong to their authors."),
    }
    tree = result.over(base.tree)
    tree = tree.holding(tree.entries | node_of(head, str(out)).without("based_on").entries)
    content = rendered(GAMES.shape_of(tree), head | result.own, tree.plain(), out, lang)
    if out.suffix.lower() in SHEET_SUFFIXES:
        whole = replace(source, tree=tree)
        if difference := first_difference(whole, tree, {**beside, out: content}, out):
            raise InputError(f"{out}: this kind of file cannot hold {difference}; try .yaml")
    return content


def _opening(books: Sequence[Book], source: Source, out: Path, is_blank: bool) -> str:
    if is_blank:
        return _(
            "Wrote {file}. No starter system is known for {game}, so write its rules in {rules}.",
            file=out,
            game=books[0].game or books[0].name,
            rules=source.path.name,
        )
    return _("Wrote {file}, based on {rules}.", file=out, rules=source.name)


def with_list(game: Game, path: Path) -> tuple[Game, str, list[str]]:
    """The game with a list's units added, those units as an `ARMY`, and what to know of them."""
    books = read_books([path], game.source.files.encoding)
    if len(books) != 1 or not books[0].is_list:
        raise InputError(f"{path}: an army is one list, and this is not; open it with 'import'")
    base = _checked_base(game.source.tree, names_for(books[0]), books, game.name)
    result = imported(books, base)
    source = replace(game.source, tree=result.over(base.tree))
    wider = game.loader.load(source, game.scenario, game.changes)
    return wider, army_of(result.entries), list(notes_on_files(result, base))
