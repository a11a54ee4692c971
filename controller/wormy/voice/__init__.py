"""The table's voice and sounds. Start at voice.py."""
