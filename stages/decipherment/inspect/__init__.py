"""Stage `inspect`: the evidence for this project's answers to the thesis's open questions."""
