"""The game's store and the reading of its documents, as add-ons take them."""

from final_mazeT import (
    STORE,
    Document,
    Stats,
    TooNew,
    Unreadable,
    encode_document,
    in_bulk,
    is_number,
    is_words,
    parse_document,
    parse_stats,
    patiently,
    read_result,
    valid_fields,
)
