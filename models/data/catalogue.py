"""The course's data sets: where each file comes from, and its checksum."""

import os
import tempfile
import threading
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import pooch

from models import paths
from models.problem import Problem


@dataclass(frozen=True)
class Source:
    url: str
    sha256: str
    archive: str | None = None  # the checksum of the .tar.gz at `url`, if the file is inside one


_GITHUB = "https://raw.githubusercontent.com"
_MNIST = {  # without each name's -ubyte.gz
    "train-images-idx3": "440fcabf73cc546fa21475e81ea370265605f56be210a4024d2ca8f203523609",
    "train-labels-idx1": "3552534a0a558bbed6aed32b30c495cca23d567ec52cac8be1a0730e8010255c",
    "t10k-images-idx3": "8d422c7b0a1c1c79245a5bcf07fe86e33eeafee792b84584aec276f5a2dbc4e6",
    "t10k-labels-idx1": "f7ae60f92e00ec6debd23a6088c31dbd2371eca3ffa0defaefb259924204aec6",
}
_FASHION = {
    "train-images-idx3": "3aede38d61863908ad78613f6a32ed271626dd12800ba2636569512369268a84",
    "train-labels-idx1": "a04f17134ac03560a47e3764e11b92fc97de4d1bfaf8ba1a3aa29af54cc90845",
    "t10k-images-idx3": "346e55b948d973a97e58d2351dde16a484bd415d4595297633bb08f03db6a073",
    "t10k-labels-idx1": "67da17c76eaffca5446c3361aaab5c3cd6d1c2608764d35dfb1850b086bf8dd5",
}
_CIFAR = {
    "data_batch_1": "cee916563c9f80d84e3cc88e17fdc0941787f1244f00a67874d45b261883ada5",
    "data_batch_2": "a591ca11fa1708a91ee40f54b3da4784ccd871ecf2137de63f51ada8b3fa57ed",
    "data_batch_3": "bbe8596564c0f86427f876058170b84dac6670ddf06d79402899d93ceea26f67",
    "data_batch_4": "014e562d6e23c72197cc727519169a60359f5eccd8945ad5a09d710285ff4e48",
    "data_batch_5": "755304fc0b379caeae8c14f0dac912fbc7d6cd469eb67a1029a08a39453a9add",
    "test_batch": "8e2eb146ae340b09e24670f29cabc6326dba54da8789dab6768acf480273f65b",
}

FILES = {
    **{
        f"fashion_mnist/{name}-ubyte.gz": Source(
            f"https://storage.googleapis.com/tensorflow/tf-keras-datasets/{name}-ubyte.gz", sha256
        )
        for name, sha256 in _FASHION.items()
    },
    **{
        f"cifar10/{name}.bin": Source(
            "https://www.cs.toronto.edu/~kriz/cifar-10-binary.tar.gz",
            sha256,
            archive="md5:c32a1d4ab5d03f1284b67883e8d87530",
        )
        for name, sha256 in _CIFAR.items()
    },
    **{
        f"mnist/{name}-ubyte.gz": Source(
            f"https://ossci-datasets.s3.amazonaws.com/mnist/{name}-ubyte.gz", sha256
        )
        for name, sha256 in _MNIST.items()
    },
    "pendigits/pendigits-orig.tra": Source(
        f"{_GITHUB}/choucavalier/pendigits-hmm/03382e1457941714439d40b67e53eaf117fe4d08"
        "/data/pendigits-train",
        "a66225d68d7d68591e62944df1ad33b3f5aa608e2df2505844b41f5568a80da4",
    ),
    "cmn/cmn.txt": Source(
        f"{_GITHUB}/qi-dian-b/seq2seq2_machine-translation/e117d3a3bdb4c0b7b04db1fb929bf99eb50755b2"
        "/cmn.txt",
        "616cf5e3e1d575083852c4ab9937a271a2782337e245244b3ba6aad505287241",
    ),
    "california_housing/cal_housing.data": Source(
        f"{_GITHUB}/lapets/course-data-science/8b7f62812de4e3bd86bbc7879f65691e1775d1c9"
        "/cal_housing.data",
        "d3d8a1a722ae78f91134862727d27a70b1415e7d512a89140406248687f4b902",
    ),
    "housing/Housing.csv": Source(
        f"{_GITHUB}/ChiuDeYuan/SCAICT_lecture/96a87a232ab1ede8e0d147a49c1509ae097d377c"
        "/datasets/Housing.csv",
        "a8ef508351b4d6e87b23a831cf316a3d53c794ed9d969c7b697a865a60a3d65f",
    ),
    "pokemon/pokemon_data.csv": Source(
        f"{_GITHUB}/KeithGalli/pandas/d0025fc924d0eb00aa65a157e5086001fda0b780/pokemon_data.csv",
        "5cd228ca772fe3dd05be0250f78420fb3ece7c13f755c0c6ffa5c07c2009c2e0",
    ),
    "pokemon/pokemon_go_openintro.csv": Source(
        f"{_GITHUB}/zhu913104/work-it-up/51b33a4039fa6bca54c9288a5dcf95e284365193"
        "/python/pokemon.csv",
        "a1b8bc450fe9541433c96798b97679b8e67d77c3bdddd7954d622718aa88bce5",
    ),
    "waimai_10k/waimai_10k.csv": Source(
        f"{_GITHUB}/SophonPlus/ChineseNlpCorpus/a0b781d72158bde242c0626c9e354d2b328865ff"
        "/datasets/waimai_10k/waimai_10k.csv",
        "b8b5c11c00b51578d35937fca56e03a126b45381f1ea4b22893237cb377a26fe",
    ),
}

_downloading = threading.Lock()


def provided(name: str) -> Path | None:
    """The file or folder under AI_LAB_DATA, if it is there."""
    folder = os.environ.get("AI_LAB_DATA")
    return path if folder and (path := Path(folder) / name).exists() else None


def on_disk(name: str) -> Path | None:
    """Never downloads. Files with no public address, such as ex6data1, are found only here."""
    cached = paths.home() / "data" / name
    for path in (provided(name), cached if cached.exists() else None):
        if path and (
            name not in FILES or _sha256(path, path.stat().st_mtime) == FILES[name].sha256
        ):
            return path
    return None


@lru_cache(maxsize=64)
def _sha256(path: Path, _modified: float) -> str:
    return pooch.file_hash(str(path))


def fetch(name: str) -> Path:
    """A checked copy of the file: from AI_LAB_DATA, the cache or its publisher, in that order."""
    if path := on_disk(name):
        return path
    source, path = FILES[name], paths.home() / "data" / name
    try:
        with _downloading:  # a class that clicks together downloads once
            if not on_disk(name):
                _download(source, path)
    except (OSError, ValueError) as error:  # ValueError: the checksum is wrong
        raise Problem(
            "{name} did not download intact. Check the internet connection and the free disk "
            "space, then try again; or put a copy in the folder that AI_LAB_DATA names.",
            name=name,
        ) from error
    return path


def _download(source: Source, path: Path) -> None:
    downloader = pooch.HTTPDownloader(progressbar=True, timeout=30)
    if source.archive is None:
        pooch.retrieve(source.url, source.sha256, path.name, path.parent, downloader=downloader)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        members = pooch.retrieve(
            source.url, source.archive, "all.tar.gz", scratch, pooch.Untar(), downloader
        )
        for member in map(Path, members):
            member.replace(path.with_name(member.name))
