"""GraphML, which Gephi and NetworkX read. Written a column at a time, since graphs have millions of edges."""

from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
_NOT_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"
_BATCH = 1 << 16


def write_graphml(path: Path, nodes: pa.Table, edges: pa.Table) -> None:
    """The edges' first two columns are rows of `nodes`. Every other column is an attribute."""
    attributes = {"node": nodes, "edge": edges.select(range(2, edges.num_columns))}
    keys = "".join(
        f'<key id="{kind[0]}_{column.name}" for="{kind}" '
        f'attr.name="{column.name}" attr.type="{_type(column)}"/>\n'
        for kind, table in attributes.items()
        for column in table.schema
    )
    with path.open("wb") as file:
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
        file.write(b'<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        file.write(f'{keys}<graph edgedefault="undirected">\n'.encode())
        _write_elements(file, "node", pa.table({"id": np.arange(len(nodes))}), nodes)
        ends = edges.select([0, 1]).rename_columns(["source", "target"])
        _write_elements(file, "edge", ends, attributes["edge"])
        file.write(b"</graph>\n</graphml>\n")


def _type(column: pa.Field) -> str:
    return (
        "long"
        if pa.types.is_integer(column.type)
        else "double"
        if pa.types.is_floating(column.type)
        else "string"
    )


def _write_elements(file: BinaryIO, kind: str, numbers: pa.Table, attributes: pa.Table) -> None:
    for first in range(0, len(numbers), _BATCH):
        pieces = [f"<{kind}"]
        for name in numbers.column_names:
            pieces += [f' {name}="', _text(numbers[name].slice(first, _BATCH)), '"']
        pieces.append(">")
        for name in attributes.column_names:
            text = _text(attributes[name].slice(first, _BATCH))
            data = pc.binary_join_element_wise(f'<data key="{kind[0]}_{name}">', text, "</data>", "")
            pieces.append(data.fill_null(""))
        lines = pc.binary_join_element_wise(*pieces, f"</{kind}>\n", "")
        file.write(pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "")[0].as_buffer())


def _text(column: pa.ChunkedArray) -> pa.Array:
    text = column.combine_chunks().cast(pa.string())
    if pa.types.is_string(column.type):
        text = pc.replace_substring_regex(text, _NOT_XML, "\ufffd")
        for character, entity in _ESCAPES.items():
            text = pc.replace_substring(text, character, entity)
    return text
