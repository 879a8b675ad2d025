"""What staff give out: students' folders, course folders and hosted graders."""
