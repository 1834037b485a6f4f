"""The Gradio demos. Each demo module has a `build()` that returns its Blocks."""
