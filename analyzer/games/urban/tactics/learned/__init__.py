"""`learned`: the spots and acts of `careful` and more, described to a net, which picks one."""
