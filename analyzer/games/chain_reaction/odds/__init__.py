"""One rule at a time: rolled in a kernel, and solved without one."""
