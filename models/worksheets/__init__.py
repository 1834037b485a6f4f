"""Worksheets. Each lesson's module has `worksheet(seat)`, which draws its numbers from the seat."""
