"""The `stats export` command: every result as a row of CSV."""

from __future__ import annotations

import csv
import io
import re
from argparse import Namespace
from collections.abc import Iterable, Iterator
from datetime import datetime

from ai_maze.addon import Report
from ai_maze.addons.records.all_results import AllResults, read_all_results
from ai_maze.storage.errors import UserError
from ai_maze.storage.files import export
from ai_maze.storage.folders import Folders
from ai_maze.storage.names import key_of
from ai_maze.storage.store import STORE, Document
from final_mazeT import Result

COLUMNS = ("player", *Result._fields)
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads every letter beyond ASCII
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
NUMBER_OR_DATE = re.compile(r"[\W\d]*\d[\W\d]*(e[+-]?\d+)?|true|false", re.IGNORECASE)


def run(args: Namespace, folders: Folders) -> Report:
    all_results = everyone(folders) if args.player is None else [one_player(folders, args.player)]
    rows = [row for all_results in all_results for row in rows_of(all_results)]
    if args.output:
        export(args.output, spreadsheet(rows).encode(errors="replace"))
        return Report(rows, f"Wrote {len(rows):,} results to {args.output}.")
    return Report(rows, spreadsheet(rows))


def rows_of(all_results: AllResults) -> list[Document]:
    rows = [{"player": all_results.name, **result._asdict()} for result in all_results.history]
    if bad := all_results.entries - len(rows):
        STORE.notices.append(f"Damaged results of {all_results.name} that were left out: {bad}")
    return rows


def one_player(folders: Folders, name: str) -> AllResults:
    key, keys = key_of(" ".join(name.split())), folders.stats_keys()
    if key not in keys:
        others = f"Choose from: {', '.join(keys)}." if keys else "Nobody has played here yet."
        raise UserError(f"There are no stats for {name!r}. {others}")
    return read_all_results(folders.stats_file(key), key)


def everyone(folders: Folders) -> Iterator[AllResults]:
    for key in folders.stats_keys():
        try:
            yield read_all_results(folders.stats_file(key), key)
        except UserError as error:
            STORE.notices.append(f"Left out: {error}")


def spreadsheet(rows: Iterable[Document]) -> str:
    sheet = io.StringIO()
    csv.writer(sheet).writerow(COLUMNS)
    # Quoted, or a spreadsheet that expects semicolons would find a formula in the name "a;=1+1;".
    csv.DictWriter(sheet, COLUMNS, quoting=csv.QUOTE_NONNUMERIC).writerows(map(cells, rows))
    return BYTE_ORDER_MARK + sheet.getvalue()


def local_time(played: str) -> str:
    """As a spreadsheet knows dates: with no zone, so all in this laptop's."""
    try:
        return f"{datetime.fromisoformat(played).astimezone():%Y-%m-%d %H:%M:%S}"
    except (OSError, OverflowError, ValueError):
        return played


def cells(row: Document) -> Document:
    words = {"mode": row["mode"], "variant": row["variant"], "played": local_time(row["played"])}
    words |= {"player": row["player"], "assists": " ".join(row["assists"])}
    shown = {column: "'" * bool(FORMULA.match(word)) + word for column, word in words.items()}
    if NUMBER_OR_DATE.fullmatch(row["player"]):
        shown["player"] = f"'{row['player']}"
    return row | shown
