"""The one reader of replies: exact forms by rule, and prose by a small model that declines when it is unsure."""
