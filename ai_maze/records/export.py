"""The `stats export` command: every result as a row of CSV."""

from __future__ import annotations

import csv
import io
import re
from argparse import Namespace
from collections.abc import Iterable, Iterator
from datetime import datetime

from ai_maze.command import Report
from ai_maze.errors import UserError
from ai_maze.files import export
from ai_maze.folders import Folders
from ai_maze.names import key_of
from ai_maze.records.ledger import Ledger, read_ledger
from final_mazeT import STORE, Document, Result

COLUMNS = ("player", *Result._fields)
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads every letter beyond ASCII
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
NUMBER_OR_DATE = re.compile(r"[\W\d]*\d[\W\d]*(e[+-]?\d+)?|true|false", re.IGNORECASE)


def run(args: Namespace, folders: Folders) -> Report:
    ledgers = everyone(folders) if args.player is None else [one_player(folders, args.player)]
    rows = [row for ledger in ledgers for row in rows_of(ledger)]
    if args.output:
        export(args.output.expanduser(), spreadsheet(rows).encode(errors="replace"))
        return Report(rows, f"Wrote {len(rows):,} results to {args.output}.")
    return Report(rows, spreadsheet(rows))


def rows_of(ledger: Ledger) -> list[Document]:
    rows = [{"player": ledger.name, **result._asdict()} for result in ledger.history]
    if bad := ledger.entries - len(rows):
        STORE.notices.append(f"Damaged results of {ledger.name} that were left out: {bad}")
    return rows


def one_player(folders: Folders, name: str) -> Ledger:
    key, keys = key_of(" ".join(name.split())), folders.stats_keys()
    if key not in keys:
        others = f"Choose from: {', '.join(keys)}." if keys else "Nobody has played here yet."
        raise UserError(f"There are no stats for {name!r}. {others}")
    return read_ledger(folders.stats_file(key), key)


def everyone(folders: Folders) -> Iterator[Ledger]:
    for key in folders.stats_keys():
        try:
            yield read_ledger(folders.stats_file(key), key)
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
