"""Data frames and Parquet files as rows."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any

from corpora.files import InputFile
from indexer.errors import InputError

_BATCH = 10_000


def is_frame(source: Any) -> bool:
    """Whether it is a pandas, Polars or Arrow table, or columns in a dict."""
    is_table = hasattr(source, "__arrow_c_stream__") and hasattr(source, "schema")  # which a Series lacks
    return is_table or hasattr(source, "itertuples") or isinstance(source, Mapping)


def plain_row(cells: Iterable[tuple[Any, Any]]) -> dict[str, Any]:
    """Headings as text, and NumPy's arrays and numbers as Python's."""
    return {str(heading): _plain(value) for heading, value in cells}


def _plain(value: Any) -> Any:
    if type(value).__name__ == "NAType":  # pandas' missing value, which refuses to be compared
        return None
    return value.tolist() if hasattr(value, "tolist") else value


def frame_rows(frame: Any) -> Iterator[dict[str, Any]]:
    if isinstance(frame, Mapping):
        columns = [one for one in frame.values() if isinstance(one, Sized) and not isinstance(one, str)]
        if len(columns) < len(frame) or len(set(map(len, columns))) > 1:
            raise InputError("a dict must hold columns of one length; put a single record in a list")
        yield from (plain_row(zip(frame, row, strict=True)) for row in zip(*frame.values(), strict=True))
    elif hasattr(frame, "itertuples"):  # Arrow refuses the mixed columns that pandas allows
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index()
        for row in frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None):
            yield plain_row(zip(frame.columns, row, strict=True))
    else:
        import pyarrow as pa

        for batch in pa.table(frame).to_batches(_BATCH):
            yield from batch.to_pylist()


def parquet_rows(file: InputFile) -> Iterator[dict[str, Any]]:
    import pyarrow as pa
    import pyarrow.parquet

    try:
        with file.binary() as stream:
            for batch in pyarrow.parquet.ParquetFile(stream).iter_batches(_BATCH):
                yield from batch.to_pylist()
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{file} is not a readable Parquet file ({error})") from None
