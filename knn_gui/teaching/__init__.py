"""What is taught: explanations step by step, the lessons that ship, and worksheets' questions."""
