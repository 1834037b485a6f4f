"""The course's data sets: where each file comes from, and its checksum."""

import os
from dataclasses import dataclass
from pathlib import Path

import pooch

from models import paths
from models.problem import Problem


@dataclass(frozen=True)
class Source:
    url: str
    sha256: str


_GITHUB = "https://raw.githubusercontent.com"
_MNIST = {
    "train-images-idx3-ubyte.gz": "440fcabf73cc546fa21475e81ea370265605f56be210a4024d2ca8f203523609",
    "train-labels-idx1-ubyte.gz": "3552534a0a558bbed6aed32b30c495cca23d567ec52cac8be1a0730e8010255c",
    "t10k-images-idx3-ubyte.gz": "8d422c7b0a1c1c79245a5bcf07fe86e33eeafee792b84584aec276f5a2dbc4e6",
    "t10k-labels-idx1-ubyte.gz": "f7ae60f92e00ec6debd23a6088c31dbd2371eca3ffa0defaefb259924204aec6",
}

FILES = {
    **{
        f"mnist/{name}": Source(f"https://ossci-datasets.s3.amazonaws.com/mnist/{name}", sha256)
        for name, sha256 in _MNIST.items()
    },
    "pendigits/pendigits-orig.tra": Source(
        f"{_GITHUB}/choucavalier/pendigits-hmm/03382e1457941714439d40b67e53eaf117fe4d08"
        "/data/pendigits-train",
        "a66225d68d7d68591e62944df1ad33b3f5aa608e2df2505844b41f5568a80da4",
    ),
    "waimai_10k/waimai_10k.csv": Source(
        f"{_GITHUB}/SophonPlus/ChineseNlpCorpus/a0b781d72158bde242c0626c9e354d2b328865ff"
        "/datasets/waimai_10k/waimai_10k.csv",
        "b8b5c11c00b51578d35937fca56e03a126b45381f1ea4b22893237cb377a26fe",
    ),
}


def provided(name: str) -> Path | None:
    """The file or folder under AI_LAB_DATA, if it is there."""
    folder = os.environ.get("AI_LAB_DATA")
    return path if folder and (path := Path(folder) / name).exists() else None


def fetch(name: str) -> Path:
    """A checked copy of the file: from AI_LAB_DATA, the cache or its publisher, in that order."""
    source = FILES[name]
    if (path := provided(name)) and pooch.file_hash(str(path)) == source.sha256:
        return path
    path = paths.home() / "data" / name
    downloader = pooch.HTTPDownloader(progressbar=True, timeout=30)
    try:
        pooch.retrieve(source.url, source.sha256, path.name, path.parent, downloader=downloader)
    except (OSError, ValueError) as error:  # ValueError: the checksum is wrong
        raise Problem(
            "{name} did not download intact. Check the internet connection and the free disk "
            "space, then try again; or put a copy in the folder that AI_LAB_DATA names.",
            name=name,
        ) from error
    return path
