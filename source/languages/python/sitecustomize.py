"""
Leads Python's search paths into a copy of the project, such as those of an editable install. The program that a checker
starts may be a shim, or an interpreter that finds its packages from where it really lies, so only Python itself can do this.
"""

import os
import site
import sys

HERE = os.path.dirname(os.path.abspath(__file__))
TOP = os.environ["SIDELIGHT_COPY"]


def in_copy(folder):
    """Each absolute path reappears below the top, as a link to itself unless the copy has its own version."""
    copied = os.path.realpath(TOP + os.path.realpath(folder))
    return copied if os.path.isabs(folder) and copied.startswith(TOP + os.sep) else folder


sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != HERE]
# This module hides the installation's own, which may add search paths.
this = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = this
sys.path[:] = [in_copy(folder) for folder in sys.path]
site.PREFIXES[:] = [in_copy(folder) for folder in site.PREFIXES]
site.USER_SITE = in_copy(site.getusersitepackages())
