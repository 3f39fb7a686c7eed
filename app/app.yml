# The App's manifest, as Probot's tools read it.
name: Ralph
description: Label an issue, get a pull request that CI has passed, or a short, true account of why not.
public: false
default_permissions:
  actions: write
  checks: read
  contents: write
  issues: write
  metadata: read
  pull_requests: write
  statuses: read
default_events:
  - check_run
  - issue_comment
  - issues
  - pull_request
  - pull_request_review
  - pull_request_review_comment
  - push
  - status
  - workflow_run
