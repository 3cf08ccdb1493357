"""Names of the standard library that exist on some systems, or at some times, and not in this interpreter."""

import re

# A constant of one of these modules may belong to any system.
SYSTEM_MODULES = {
    *("ctypes", "errno", "fcntl", "mmap", "os", "posix", "select", "signal", "socket", "ssl", "stat", "subprocess"),
    *("termios", "time", "zlib"),
}
OS = (
    r"(get|set)(e|res)[ug]id|(get|set|init)group(s|list)|(get|set|list|remove)xattr|(sched|timerfd|posix|pidfd)_\w+"
    r"|eventfd\w*|[gs]et_handle_inheritable|list(drives|mounts|volumes)|l?chflags|lchmod|lchown|statx\w*|p(read|write)v"
    r"|add_dll_directory|copy_file_range|forkpty|getrandom|link|memfd_create|mkfifo|mknod|nice|openpty|pipe2|plock"
    r"|sendfile|setns|setpriority|splice|startfile|unshare"
)
ELSEWHERE = {
    "asyncio": r"Windows\w+|\w*Proactor\w*",
    "ctypes": r"(?i)win\w+|oledll|dll\w+|\w*last_?error|\w*com(error|pointer)|formaterror|c_\w+_complex",
    "ctypes.util": r"dllist|find_msvcrt",
    "hashlib": r"pbkdf2_hmac|scrypt",
    "multiprocessing.connection": r"PipeConnection",
    "os": OS,
    "posix": OS,
    "select": r"devpoll|epoll|kevent|kqueue",
    "selectors": r"(Devpoll|Epoll|Kqueue)Selector",
    "signal": r"alarm|pidfd_send_signal|pthread_kill|setitimer",
    "socket": r"errorTab|fromshare|sethostname",
    "socketserver": r"\w*Unix\w+Server",
    "ssl": r"enum_\w+|PROTOCOL_\w+",
    "sys": r"dllhandle|getandroidapilevel|gettotalrefcount|getwindowsversion|last_\w+|ps[12]|tracebacklimit|winver"
    r"|frozen|pypy_\w+|real_prefix",
    "threading": r"get_native_id",
    "time": r"thread_time(_ns)?|tzset",
    "webbrowser": r"[A-Z]\w+|register_standard_browsers",
}


def may_exist_elsewhere(module: str, name: str) -> bool:
    is_constant = name.isupper() and module in SYSTEM_MODULES
    return is_constant or name.startswith("_") or bool(re.fullmatch(ELSEWHERE.get(module, ""), name))
