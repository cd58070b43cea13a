"""The chapter's arguments, each as something that can be computed and watched."""
