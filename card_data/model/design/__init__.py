"""How a kit looks: its templates, sheets and icon packs."""
