"""Shared Streamlit pieces. No other package imports streamlit."""
