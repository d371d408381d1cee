"""Getting back what can be read of a damaged file. It is loaded only when there is one."""
