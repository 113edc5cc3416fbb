import {createContext, type FunctionComponent, type PropsWithChildren, useContext} from 'react';

/** Gives a provider that runs the hook once, and a hook by which everything below it reads the result. */
export function shareHook<Props extends object, Value>(
	useValue: (props: Props) => Value,
): [Provider: FunctionComponent<PropsWithChildren<Props>>, useShared: () => Value] {
	const Context = createContext<Value | undefined>(undefined);
	const Provider = (props: PropsWithChildren<Props>) => <Context value={useValue(props)}>{props.children}</Context>;

	function useShared(): Value {
		const value = useContext(Context);
		if (value === undefined) throw new Error(`${useValue.name} has no provider above this component.`);
		return value;
	}
	return [Provider, useShared];
}
