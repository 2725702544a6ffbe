"""Optional parts of the installation."""

from importlib.util import find_spec

from seqbench.core.errors import SeqbenchError

_MODULES = {
    "torch": ("torch", "transformers", "spacy", "captum", "bm25s"),
    "studies": ("igraph", "rdata", "statsmodels"),
    "scrapy": ("scrapy", "extruct", "selectolax", "warcio", "ijson", "dateutil"),
    "gaze": ("pymovements", "statsmodels"),
    "dask": ("distributed",),
    "evaluate": ("evaluate",),
}


def missing_for(extra: str | None) -> list[str]:
    return [module for module in _MODULES[extra] if find_spec(module) is None] if extra else []


def require_extra(extra: str, purpose: str) -> None:
    if missing := missing_for(extra):
        raise SeqbenchError(
            f"{purpose} needs {' and '.join(missing)}. In your clone of seqbench, run: "
            f'pip install ".[{extra}]"'
        )
