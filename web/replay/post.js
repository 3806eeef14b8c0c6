export const couriers = () => null;
export const inFlight = () => null;
