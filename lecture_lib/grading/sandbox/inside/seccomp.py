"""What the Linux kernel is asked to refuse, beyond what bubblewrap hides.

Submissions take turns in one sandbox. So the filter refuses every call that could leave
something behind for the next student, hold memory that no process is charged for, or change
the server that forks them. It also refuses sockets, which matters where there is no bubblewrap.
"""

import ctypes
import errno
import os
import platform
import resource
import struct

from lecture_lib.grading.sandbox.inside.limits import Limits

# Each architecture's audit code, then call numbers in the order of the architectures.
ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
REFUSED = {
    "socket": (41, 198),
    "ptrace": (101, 117),
    "unshare": (272, 97),
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    "mq_open": (240, 180),
    "memfd_create": (319, 279),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "setxattr": (188, 5),
    "lsetxattr": (189, 6),
    "fsetxattr": (190, 7),
    "setpriority": (141, 140),
    "ioprio_set": (251, 30),
    "sched_setparam": (142, 118),
    "sched_setscheduler": (144, 119),
    "sched_setaffinity": (203, 122),
    "sched_setattr": (314, 274),
}
CLONE, PRLIMIT = (56, 220), (302, 261)
FIRST_NEW_CALL = 424  # io_uring, clone3, the new mount calls and x32: C libraries do without.

_LOAD, _EQUAL, _AT_LEAST, _ANY_BIT, _RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
_ALLOW, _ERROR, _NEW_USER_NAMESPACE = 0x7FFF0000, 0x00050000, 0x10000000
_SET_DUMPABLE, _SET_SECCOMP, _SET_NO_NEW_PRIVS = 4, 22, 38


def become(user: int) -> None:
    """Give up root, to which the limit on processes does not apply."""
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)


def shield() -> None:
    """Close this process's memory and open files to other processes of the same user."""
    _prctl(_SET_DUMPABLE, 0)


def limit(limits: Limits) -> None:
    """Limit this process and its children, for good. Its user must have no other processes."""
    for kind, value in (
        # Address space includes libraries and idle stacks; memory in use is watched from outside.
        (resource.RLIMIT_AS, 2 * limits.memory),
        (resource.RLIMIT_FSIZE, limits.disk),
        (resource.RLIMIT_NPROC, 2 * limits.processes),
        (resource.RLIMIT_NOFILE, 256),
        (resource.RLIMIT_CORE, 0),
    ):
        resource.setrlimit(kind, (value, value))


def refuse_calls() -> None:
    """Install the seccomp filter, which children inherit."""
    which = list(ARCHITECTURES).index(platform.machine())
    allow, refuse = (_RETURN, 0, 0, _ALLOW), (_RETURN, 0, 0, _ERROR | errno.EPERM)
    number, architecture, first_argument = ((_LOAD, 0, 0, offset) for offset in (0, 4, 16))
    # An instruction is (operation, skip if true, skip if false, value).
    program = [architecture, (_EQUAL, 1, 0, ARCHITECTURES[platform.machine()]), refuse, number]
    program += [(_AT_LEAST, 0, 1, FIRST_NEW_CALL), (_RETURN, 0, 0, _ERROR | errno.ENOSYS)]
    for numbers in REFUSED.values():
        program += [(_EQUAL, 0, 1, numbers[which]), refuse]
    program += [(_EQUAL, 0, 4, CLONE[which]), first_argument]
    program += [(_ANY_BIT, 0, 1, _NEW_USER_NAMESPACE), refuse, allow]
    program += [(_EQUAL, 0, 3, PRLIMIT[which]), first_argument, (_EQUAL, 1, 0, 0), refuse, allow]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in program))
    header = ctypes.create_string_buffer(struct.pack("HP", len(program), ctypes.addressof(code)))
    _prctl(_SET_NO_NEW_PRIVS, 1)
    _prctl(_SET_SECCOMP, 2, ctypes.addressof(header))


def _prctl(option: int, first: int, second: int = 0) -> None:
    arguments = map(ctypes.c_ulong, (first, second, 0, 0))
    if ctypes.CDLL(None, use_errno=True).prctl(option, *arguments):
        raise OSError(ctypes.get_errno(), f"the kernel refused prctl option {option}")
