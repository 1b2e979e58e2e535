"""`learned`: the options of `skilled` and more, described to a net, which picks one."""
