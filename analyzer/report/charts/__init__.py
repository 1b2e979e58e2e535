"""Results as matplotlib figures. Call a chart's function inside `house_style()`."""
