"""The parts of scripts/measure-speed."""
