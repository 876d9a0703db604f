"""Asking the audited model, on this computer or at an endpoint."""
