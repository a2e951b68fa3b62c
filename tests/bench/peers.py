"""The same jobs with the usual Python tools. Prints the seconds of work, without start-up and imports.

Usage: python peers.py JOB ARGUMENT...
"""

import contextlib
import hashlib
import io
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from multiprocessing import Pool
from pathlib import Path

INSTANCES = "annotations/instances_train2017.json"
IMAGENET = {"mean": [0.485, 0.456, 0.406], "std": [0.229, 0.224, 0.225]}
seconds = 0.0


@contextlib.contextmanager
def clock(repeats: int = 1) -> Iterator[None]:
    global seconds
    start = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        yield
    seconds = (time.perf_counter() - start) / repeats


def open_coco(folder: str) -> None:
    from pycocotools.coco import COCO

    with clock():
        # Kept until the clock has stopped, so that freeing it is not counted.
        _coco = COCO(f"{folder}/{INSTANCES}")


def export_coco(folder: str, target: str) -> None:
    from pycocotools.coco import COCO

    with clock():
        coco = COCO(f"{folder}/{INSTANCES}")
        images = coco.getImgIds(catIds=coco.getCatIds(catNms=["person"]))
        annotations = coco.loadAnns(coco.getAnnIds(imgIds=images))
        Path(target).write_text(
            json.dumps({**coco.dataset, "images": coco.loadImgs(images), "annotations": annotations})
        )


def evaluate(folder: str, results: str) -> None:
    from pycocotools.coco import COCO
    from pycocotools.cocoeval import COCOeval

    with clock():
        truth = COCO(f"{folder}/{INSTANCES}")
        evaluation = COCOeval(truth, truth.loadRes(results), "bbox")
        evaluation.evaluate()
        evaluation.accumulate()
        evaluation.summarize()


def open_celeba(folder: str) -> None:
    from torchvision.datasets import CelebA

    class Unchecked(CelebA):
        def _check_integrity(self) -> bool:
            return True

    with clock():
        Unchecked(folder, split="all")


def open_voc(folder: str) -> None:
    from xml.etree.ElementTree import parse

    from torchvision.datasets import VOCDetection

    with clock():
        _parsed = [VOCDetection.parse_voc_xml(parse(file).getroot()) for file in VOCDetection(folder).annotations]


def open_widerface(folder: str) -> None:
    from torchvision.datasets import WIDERFace

    class Unchecked(WIDERFace):
        BASE_FOLDER = ""

        def _check_integrity(self) -> bool:
            return True

    with clock():
        Unchecked(folder)


def open_imagefolder(folder: str) -> None:
    from torchvision.datasets import ImageFolder

    with clock():
        ImageFolder(folder)


def open_table(folder: str) -> None:
    import pandas

    with clock():
        _table = pandas.read_csv(f"{folder}/table.csv")


def photos(folder: str) -> list[Path]:
    return sorted(Path(folder, "train2017").iterdir())


def measure_photo(path: Path) -> tuple[str, str, float, float]:
    """The four measures that the scan takes: content hash, perceptual hash, brightness and sharpness."""
    import imagehash
    from PIL import Image, ImageFilter, ImageStat

    content = path.read_bytes()
    grey = Image.open(io.BytesIO(content)).convert("L")
    edges = ImageStat.Stat(grey.filter(ImageFilter.FIND_EDGES))
    return hashlib.md5(content).hexdigest(), str(imagehash.phash(grey)), ImageStat.Stat(grey).mean[0], edges.var[0]


def scan(folder: str) -> None:
    measure_photo(photos(folder)[0])
    with Pool() as pool, clock():
        pool.map(measure_photo, photos(folder), 16)


def crop_photo(paths: tuple[Path, Path]) -> None:
    from PIL import Image
    from torchvision.transforms import v2

    v2.Compose([v2.Resize(256), v2.CenterCrop(224)])(Image.open(paths[0]).convert("RGB")).save(paths[1], quality=95)


def export_crops(folder: str, target: str) -> None:
    os.mkdir(target)
    jobs = [(photo, Path(target, photo.name)) for photo in photos(folder)]
    crop_photo(jobs[0])
    with Pool() as pool, clock():
        pool.map(crop_photo, jobs, 16)


def copy(folder: str, target: str) -> None:
    with clock():
        subprocess.run(["cp", "-r", folder, target], check=True)


def transform(folder: str) -> None:
    """The faster of torchvision's two paths: on Pillow images, and on uint8 tensors."""
    import torch
    from PIL import Image
    from torchvision.transforms import v2

    torch.set_num_threads(1)
    steps = v2.Compose(
        [
            v2.Resize(256),
            v2.CenterCrop(224),
            v2.ToImage(),
            v2.ToDtype(torch.float32, scale=True),
            v2.Normalize(**IMAGENET),
        ]
    )
    picture = Image.open(photos(folder)[0]).convert("RGB")
    times = []
    for source in (picture, v2.ToImage()(picture)):
        steps(source)
        with clock(500):
            for _ in range(500):
                steps(source)
        times.append(seconds)
    globals()["seconds"] = min(times)


def compare_transforms(program: str, folder: str) -> None:
    """Prints, for each pipeline, the largest difference in grey levels from torchvision on the folder's photos."""
    import numpy
    import torch
    from PIL import Image
    from torchvision.transforms import v2

    mode = v2.InterpolationMode
    tensor = [v2.ToImage(), v2.ToDtype(torch.float32, scale=True), v2.Normalize(**IMAGENET)]
    cases = {
        "resize(256), center_crop(224)": [v2.Resize(256), v2.CenterCrop(224)],
        "resize(64, interpolation=bicubic)": [v2.Resize(64, mode.BICUBIC)],
        "resize(800, max_size=1000)": [v2.Resize(800, max_size=1000)],
        "resize(width=321, height=123, interpolation=nearest)": [v2.Resize((123, 321), mode.NEAREST)],
        "pad(7, fill=114), hflip(p=1), vflip(p=1)": [
            v2.Pad(7, 114),
            v2.RandomHorizontalFlip(1),
            v2.RandomVerticalFlip(1),
        ],
        "grayscale(3)": [v2.Grayscale(3)],
        "gaussian_blur(9, sigma=2)": [v2.GaussianBlur(9, 2)],
        "rotate(90, expand=true)": [v2.RandomRotation((90, 90), expand=True)],
        "resize(256), center_crop(224), to_tensor, normalize": [v2.Resize(256), v2.CenterCrop(224), *tensor],
    }
    for text, steps in cases.items():
        worst = 0.0
        for photo in sorted(Path(folder).glob("*.jpg"))[:20]:
            with tempfile.TemporaryDirectory() as scratch:
                subprocess.run([program, "render", photo, f"{scratch}/x.npy", "--transform", text], check=True)
                ours = numpy.load(f"{scratch}/x.npy")
            theirs = v2.ToImage()(v2.Compose(steps)(Image.open(photo).convert("RGB"))).numpy()
            worst = max(worst, float(abs(ours - theirs).max()) * (255 * 0.229 if "normalize" in text else 1))
        print(f"| `{text}` | {worst:.2g} |")


if __name__ == "__main__":
    job: Callable[..., None] = globals()[sys.argv[1]]
    job(*sys.argv[2:])
    if seconds:
        print(seconds)
