export const mountFairness = () => ({ update() {} });
