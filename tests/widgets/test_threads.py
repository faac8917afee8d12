"""A frame leaves the user's process as it found it."""

import threading

import pytest
import threadpoolctl

import svmwidgets as sw


@pytest.mark.parametrize("first_ends_first", [True, False])
def test_overlapping_frames_give_the_blas_threads_back(first_ends_first):
    first_in, second_in, first_out, second_out = (threading.Event() for _ in range(4))

    def waiting(signal, until):
        def kernel(X, Z, a=1.0):
            if a == 2:
                signal.set()
                assert until.wait(20)
            return a * X @ Z.T

        return sw.GramPanel(kernel=sw.Custom(kernel))

    first = waiting(first_in, second_in if first_ends_first else second_out)
    second = waiting(second_in, first_out if first_ends_first else first_in)
    other = threading.Thread(
        target=lambda: (first_in.wait(20), second.update(a=2), second_out.set())
    )
    with threadpoolctl.threadpool_limits(2):
        before = threadpoolctl.threadpool_info()
        other.start()
        first.update(a=2)
        first_out.set()
        other.join()
        assert (first.error, second.error) == (None, None)
        assert threadpoolctl.threadpool_info() == before
