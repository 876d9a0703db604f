"""The pages of a review: making one, checking a whole tool, and running an audit again."""
