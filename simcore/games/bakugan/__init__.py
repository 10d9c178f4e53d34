"""Bakugan Battle Planet. Rule numbers such as B6.1 are those of docs/bakugan.md."""
