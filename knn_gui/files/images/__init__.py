"""Folders and zips of image files, or of text bitmaps, as labelled points.

folder or zip -> entries -> a class for each -> pixels of one size -> ImportedImages
"""
