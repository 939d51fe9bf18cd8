"""Coding exercises and drawing challenges that check themselves."""
