"""A short window of a WAV file, as time and amplitude."""

import io
import warnings

import numpy as np

from ..advice import PYTHON, Advice, Remedy
from ..datasets.table import Column, DataTable
from ..notation import number
from .options import ReadingOptions
from .unpacking import damage_reported

SIGNATURE = rb"(?s)(RIFF|RIFX|RF64).{4}WAVE"


def read(content: bytes, options: ReadingOptions) -> DataTable:
    from scipy.io import wavfile

    with damage_reported("WAV file"), warnings.catch_warnings():
        warnings.simplefilter("ignore", wavfile.WavFileWarning)  # about tags, which do not matter
        rate, samples = wavfile.read(io.BytesIO(content))
    length = min(round(options.duration * rate), len(samples))
    if length < 2:
        remedy = Remedy("raise duration=", PYTHON)
        raise ValueError(Advice("The window holds fewer than two samples.", remedy))
    channels = samples.reshape(len(samples), -1)
    zero, full_scale = 0.0, 1.0
    if samples.dtype.kind in "iu":
        full_scale = 2.0 ** (8 * samples.itemsize - 1)
        zero = full_scale if samples.dtype.kind == "u" else 0.0
    if options.start is None:
        starts = range(0, len(samples) - length + 1, length)
        first = max(starts, key=lambda at: float(channels[at : at + length].std()))
    else:
        first = round(options.start * rate)
    if first + 2 > len(samples):
        raise ValueError(f"The sound lasts {number(len(samples) / rate)} s. Lower start=.")
    amplitude = (channels[first : first + length].mean(axis=1, dtype=float) - zero) / full_scale
    which = "the loudest " if options.start is None else ""
    notes = [f"Read {which}{number(len(amplitude) / rate)} s, from {number(first / rate, 6)} s on."]
    if channels.shape[1] > 1:
        notes.append(f"The {channels.shape[1]} channels are averaged.")
    time = Column("time (s)", (first + np.arange(len(amplitude))) / rate)
    return DataTable((time, Column("amplitude", amplitude)), tuple(notes), "amplitude")
