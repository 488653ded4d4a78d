"""Strategies, the exact solver, strategy trees and the simulator."""
