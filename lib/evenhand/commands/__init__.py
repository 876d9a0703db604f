"""What the audits' subcommands share: options, output, and asking a model."""
