"""From a validated file to profiles, and from those to the arrays that the kernel reads."""
