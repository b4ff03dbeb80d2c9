questions: [
