"""An organisation's own prompt, asked about many invented people, or about nobody in particular."""
