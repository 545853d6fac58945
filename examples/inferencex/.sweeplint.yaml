version: 1
schemas:
  job: [sweeplint-policy.json]
