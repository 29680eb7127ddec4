"""The Python that runs in the reader's browser. It needs NumPy alone, and runs natively too."""
