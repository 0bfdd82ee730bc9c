"""Replaces the parts of Windows Python that crash under wine 8. Every process there imports it."""

import _winapi
import os
import sys


def getppid() -> int:
    import ctypes

    this_process, basic_information = ctypes.c_void_p(-1), 0
    fields = (ctypes.c_size_t * 6)()  # the last is the id of the parent process
    ctypes.windll.ntdll.NtQueryInformationProcess(
        this_process, basic_information, fields, ctypes.sizeof(fields), None
    )
    return fields[-1]


os.getppid = getppid
sys.modules["_wmi"] = None  # importing it now fails, and `platform` does without it
del _winapi.CopyFile2  # `shutil` does without it
