"""OpenCV contrib's LBPH, run as a script by a Python that has opencv-contrib-python.

It reads `crops`, `owners` and `enrolled` from one .npz, and saves to a .npy each crop's distance
to each person's nearest enrolled crop.
"""

import sys
from typing import Any

import cv2
import numpy as np


def main(question: str, answer: str) -> None:
    contrib: Any = cv2
    with np.load(question) as file:
        crops, owners, enrolled = file["crops"], file["owners"], file["enrolled"]
    recogniser = contrib.face.LBPHFaceRecognizer_create()
    recogniser.train(list(crops[enrolled]), owners[enrolled].astype(np.int32))
    distances = np.full((len(crops), owners.max() + 1), np.inf)
    for row, crop in zip(distances, crops, strict=True):
        collector = contrib.face.StandardCollector_create()
        recogniser.predict_collect(crop, collector)
        for person, distance in collector.getResults():
            row[person] = min(row[person], distance)
    np.save(answer, distances)


if __name__ == "__main__":
    main(*sys.argv[1:])
